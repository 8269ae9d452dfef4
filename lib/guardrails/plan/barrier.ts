import { REVOKE_BARRIER } from '../../snowflake/grant-model';

/** The grant constructs' resource that exists only in state, and orders their REVOKEs before their GRANTs. */
export const BARRIER_BLOCK = `terraform_data.${REVOKE_BARRIER}`;
