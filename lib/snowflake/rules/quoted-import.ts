import { error } from '../../review/rule';
import { ACCOUNT_ROLE_MEMBERSHIP } from '../facts/grant-model';

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/2595
export const quotedImport = error(function* (input) {
  for (const resource of input.ofType(ACCOUNT_ROLE_MEMBERSHIP).filter(({ imported }) => imported)) {
    const quoted = ['role_name', 'parent_role_name', 'user_name'].filter(
      (attribute) => !resource.ignores(attribute) && resource.texts(attribute).some((name) => name.startsWith('"')),
    );
    if (quoted.length === 0) continue;
    yield {
      resource,
      message: `The import stores names without quotes, so the quotes in ${quoted.join(' and ')} make Terraform replace the grant, which revokes it.`,
      fix: "Write the name without quotes, or use the resource's name and not its fullyQualifiedName.",
    };
  }
});
