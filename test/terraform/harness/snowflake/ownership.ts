// snowflake_grant_ownership, whose ID is kind of role|role|outbound privileges|target.
import type { ResourceBehaviour } from '../stand-in/behaviour';
import { exactlyOneOf, knownItems } from '../stand-in/validation';
import type { Values } from '../stand-in/values';
import type { SnowflakeAccount } from './account';
import { ignoringQuotes, invalidId, namesInBlock, validateBlock, validateChoice, validateName } from './grant-schema';
import { bareOrQuoted, parseName, quoted } from './names';
import { OWNERSHIP } from './privilege-store';
import { blockOfIdParts, idPartsOfBlock, targetOfBlock } from './target';

const OWNERS = [
  { argument: 'account_role_name', idKind: 'ToAccountRole', type: 'ROLE' },
  { argument: 'database_role_name', idKind: 'ToDatabaseRole', type: 'DATABASE ROLE' },
];
const OWNER_ARGUMENTS = OWNERS.map(({ argument }) => argument);
const OUTBOUND = ['COPY', 'REVOKE'];

function transferOf(values: Values) {
  const { argument, idKind, type } = OWNERS.find((owner) => values[owner.argument])!;
  const owner = parseName(type, values[argument]);
  // Lower case passes validation, and is then ignored.
  const outbound: string = OUTBOUND.includes(values.outbound_privileges) ? values.outbound_privileges : '';
  const id = [idKind, quoted(owner), outbound, ...idPartsOfBlock(values.on[0])].join('|');
  return { id, owner, outbound, target: targetOfBlock(values.on[0]) };
}

export const ownership = ({ store }: SnowflakeAccount): ResourceBehaviour => ({
  sdkV2: true,
  keepsOwnRecords: true,
  forceNew: [...OWNER_ARGUMENTS, 'outbound_privileges', 'on'],
  suppressDiff: ignoringQuotes([...OWNER_ARGUMENTS, ...namesInBlock('on')]),

  validate(config) {
    exactlyOneOf(config, ...OWNER_ARGUMENTS);
    validateName('DATABASE ROLE', config.database_role_name);
    validateChoice(config.outbound_privileges, OUTBOUND);
    knownItems(config.on).forEach(validateBlock);
  },

  create(values) {
    const { id, owner, outbound, target } = transferOf(values);
    store.transferOwnership(owner, target, outbound);
    return { id };
  },

  read(values) {
    const { owner, target } = transferOf(values);
    return target.bulk?.kind === 'all' || store.rowsOn(target, owner).some((row) => row.privilege === OWNERSHIP)
      ? {}
      : null;
  },

  // Ownership goes to the provider's own role, with the same outbound setting. A future rule is left in place.
  delete(values, { provider }) {
    const { outbound, target } = transferOf(values);
    if (target.bulk?.kind === 'future') return;
    const currentRole = parseName('ROLE', provider.role ?? 'ACCOUNTADMIN');
    store.ensure(currentRole);
    store.transferOwnership(currentRole, target, outbound);
  },

  import(id) {
    const [kind, role, outbound, ...target] = id.split('|');
    const owner = OWNERS.find(({ idKind }) => idKind === kind);
    const on = blockOfIdParts(target, bareOrQuoted);
    if (!owner || !on || !['', ...OUTBOUND].includes(outbound)) invalidId(id);
    return {
      id,
      [owner.argument]: bareOrQuoted(parseName(owner.type, role)),
      outbound_privileges: outbound || null,
      on: [on],
    };
  },
});
