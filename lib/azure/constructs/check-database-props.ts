// Applies the facts about databases to a construct's props.
import type { MssqlDatabaseConfig } from '@cdktf/provider-azurerm/lib/mssql-database';
import { Precondition, TerraformLocal, Token } from 'cdktf';
import { Construct } from 'constructs';
import { refuse, refuseProblems } from '../../core/errors';
import { isKnown, text } from '../../core/props';
import { meetsProviderBug } from '../../core/provider-version';
import { deferred, expressionOf } from '../../core/references';
import { readProps } from '../../inputs/props';
import { Values } from '../../model/json-values';
import { Problem } from '../../model/problem';
import { Settings } from '../../model/settings';
import { OWN_SOURCE } from '../facts/database-checks/origin';
import { databaseProblems, STAYS_SERVERLESS } from '../facts/database-problems';
import { skuOf } from '../facts/database-settings';
import { unlessExisting } from '../facts/problem';
import { checkAtSynth } from './at-synth';
import { checkBlock } from './check-props';
import { requirement } from './conditions';

const OWN_SOURCE_ADVICE = `${OWN_SOURCE.consequence}; ${OWN_SOURCE.fix}`;

const ownId = ({ serverId, name }: MssqlDatabaseConfig): string => `${serverId}/databases/${name}`;

export function checkDatabaseTypes(scope: Construct, config: MssqlDatabaseConfig): void {
  text(scope, 'name', config.name);
  text(scope, 'serverId', config.serverId);
  if (config.skuName !== undefined) text(scope, 'skuName', config.skuName);
  checkBlock(scope, 'shortTermRetentionPolicy', config.shortTermRetentionPolicy);
  checkBlock(scope, 'longTermRetentionPolicy', config.longTermRetentionPolicy);
}

/**
 * Throws for each setting that would fail at apply, crash the provider or give a perpetual diff. `db` reads `config`.
 */
export function checkDatabase(
  scope: Construct,
  config: MssqlDatabaseConfig,
  db: Settings,
  defaults: Values,
  exists: boolean,
): void {
  const isMended = ({ attribute, value }: Problem): boolean => value === undefined && defaults[attribute] !== undefined;
  const judge = (settings: Settings): void =>
    refuseProblems(
      scope,
      unlessExisting(databaseProblems(settings), exists).filter((problem) => !isMended(problem)),
    );
  judge(db);
  if (skuOf(db)?.serverless) meetsProviderBug(scope, STAYS_SERVERLESS);
  const { elasticPoolId, creationSourceDatabaseId: source } = config;
  if (source === undefined && !(elasticPoolId && Token.isUnresolved(elasticPoolId))) return;
  checkAtSynth(scope, ({ follow }) => {
    judge(readProps(config, follow));
    const spelled = (id: string): string => String(expressionOf(scope, id, true)).toLowerCase();
    if (source && spelled(source) === spelled(ownId(config))) {
      refuse(scope, 'creationSourceDatabaseId', source, OWN_SOURCE_ADVICE);
    }
  });
}

/** Where only Terraform knows the source or the database's own ID, the plan compares them. */
export function sourceIsAnother(scope: Construct, config: MssqlDatabaseConfig): Precondition[] | undefined {
  const ids = [config.creationSourceDatabaseId, ownId(config)];
  if (!ids[0] || ids.every(isKnown)) return undefined;
  // Through a local, because not every string can be written inside an expression.
  const both = new TerraformLocal(scope, 'source_and_self', ids);
  const lowered = (at: number): string => `try(lower(element(local.${both.friendlyUniqueId}, ${at})), "none-${at}")`;
  const condition = deferred(() => `\${(${lowered(0)} != ${lowered(1)})}`);
  return [requirement(scope, condition, `creationSourceDatabaseId: ${OWN_SOURCE_ADVICE}.`)];
}
