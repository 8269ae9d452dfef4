// A schema-level future grant cancels the database-level ones on that type, for every role:
// https://github.com/snowflakedb/terraform-provider-snowflake/issues/2302
import { privilegesBeyond, targetKey } from '../../model/claim';
import { ClaimIndex } from '../../model/claim-index';
import { groupBy } from '../../model/multimap';
import { cancelledTarget } from '../facts/grant-model';
import { about } from './describe';
import { HeldAccess, Inventory } from './inventory';

const MOST_NAMED = 10;

export interface CancelledFutures {
  /** The future grants that cancel or are cancelled. By default a construct would refuse them, or widen access. */
  readonly involved: ReadonlySet<HeldAccess>;
  /** The database-level ones among them that have no effect in some schema. */
  readonly blind: ReadonlySet<HeldAccess>;
}

/**
 * Adds to `review` which roles get nothing on new objects in which schemas.
 * Providers are not kept apart, because aliases often share an account.
 */
export function cancelledFutures(imports: readonly HeldAccess[], { current, review }: Inventory): CancelledFutures {
  const futures = [...imports, ...current].filter(({ target }) => target.kind === 'future');
  const targets = new Set(futures.map(({ target }) => targetKey(target)));
  const inSchemas = futures.filter(({ target }) => cancelledTarget(target));
  const repeats = new ClaimIndex(inSchemas);
  const secret = new Set<HeldAccess>(current.filter(({ sensitive }) => sensitive));
  const oneForEachSchema = [...groupBy(inSchemas, ({ target }) => targetKey(target)).values()].map(([first]) => first);
  const cancellers = groupBy(oneForEachSchema, ({ target }) => targetKey(cancelledTarget(target)!));

  const involved = new Set(inSchemas.filter(({ target }) => targets.has(targetKey(cancelledTarget(target)!))));
  const blind = new Set<HeldAccess>();
  for (const access of imports) {
    const found = access.target.kind === 'future' && cancellers.get(targetKey(access.target));
    if (!found) continue;
    involved.add(access);
    const blindIn: string[] = [];
    for (const canceller of found) {
      const repeated = [...repeats.same(access, canceller.target)].flatMap(({ privileges }) => privileges);
      if (privilegesBeyond(access.privileges, repeated).length === 0) continue;
      const schema = secret.has(canceller) ? `the schema of ${canceller.from[0]}` : `"${canceller.target.path[1]}"`;
      if (blindIn.push(blindIn.length < MOST_NAMED ? schema : 'and more') > MOST_NAMED) break;
    }
    if (blindIn.length === 0) continue;
    blind.add(access);
    review.push(about('future-cancelled', access, `no effect in ${blindIn.join(', ')}`));
  }
  return { involved, blind };
}
