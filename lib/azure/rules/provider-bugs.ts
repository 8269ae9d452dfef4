import { Platform } from '../../model/platform';
import { isFromConstruct } from '../../review/rule';
import { STAYS_SERVERLESS } from '../facts/database-problems';
import { skuOf } from '../facts/database-settings';
import { DATABASE } from '../facts/resource-types';

/** The construct gives this warning itself, so only raw databases are listed. */
export const bugsMetIn: Platform['bugsMetIn'] = (input) =>
  input
    .ofType(DATABASE)
    .filter((database) => !isFromConstruct(database) && skuOf(database)?.serverless)
    .map((database) => [database, STAYS_SERVERLESS]);
