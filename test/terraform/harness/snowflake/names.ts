// Snowflake identifiers as the provider reads and writes them. It quotes every name, so case is never folded.

export interface ObjectName {
  /** In upper case, such as 'WAREHOUSE' or 'DATABASE ROLE'. */
  readonly type: string;
  /** Database, schema and name, as far as the type has them. Empty for the account. */
  readonly path: readonly string[];
  /** The argument types of a function or procedure, such as '(VARCHAR, NUMBER)'. */
  readonly signature?: string;
}

export const ACCOUNT: ObjectName = { type: 'ACCOUNT', path: [] };

export const words = (text: string) => text.trim().split(/\s*,\s*/);

export const GRANTABLE_ACCOUNT_TYPES = words(`
  COMPUTE POOL, CONNECTION, DATABASE, EXTERNAL VOLUME, FAILOVER GROUP, INTEGRATION, REPLICATION GROUP,
  RESOURCE MONITOR, USER, WAREHOUSE`);

export const GRANTABLE_SCHEMA_TYPES = words(`
  AGGREGATION POLICY, ALERT, AUTHENTICATION POLICY, CORTEX SEARCH SERVICE, DATA METRIC FUNCTION, DATASET,
  DBT PROJECT, DYNAMIC TABLE, EVENT TABLE, EXTERNAL TABLE, FILE FORMAT, FUNCTION, GIT REPOSITORY, HYBRID TABLE,
  ICEBERG TABLE, IMAGE REPOSITORY, JOIN POLICY, MASKING POLICY, MATERIALIZED VIEW, MODEL, MODEL MONITOR,
  NETWORK RULE, NOTEBOOK, ONLINE FEATURE TABLE, PACKAGES POLICY, PASSWORD POLICY, PIPE, PRIVACY POLICY, PROCEDURE,
  PROJECTION POLICY, ROW ACCESS POLICY, SECRET, SEMANTIC VIEW, SEQUENCE, SERVICE, SESSION POLICY, SNAPSHOT,
  SNAPSHOT POLICY, SNAPSHOT SET, STAGE, STORAGE LIFECYCLE POLICY, STREAM, STREAMLIT, TABLE, TAG, TASK, VIEW, WORKSPACE`);

const NOT_IN_BULK = words('STORAGE LIFECYCLE POLICY, WORKSPACE');
export const TYPES_REFUSED_FOR = {
  all: NOT_IN_BULK,
  future: NOT_IN_BULK.concat(
    words(`AGGREGATION POLICY, IMAGE REPOSITORY, MASKING POLICY, PACKAGES POLICY, PROJECTION POLICY,
      ROW ACCESS POLICY, SESSION POLICY, TAG`),
  ),
};

const ACCOUNT_LEVEL_TYPES = [...GRANTABLE_ACCOUNT_TYPES, 'NETWORK POLICY', 'ROLE', 'SHARE'];
export const TYPES_WITH_SIGNATURE = words('FUNCTION, EXTERNAL FUNCTION, PROCEDURE');
export const OBJECT_TYPES = [...ACCOUNT_LEVEL_TYPES, 'SCHEMA', 'DATABASE ROLE', ...GRANTABLE_SCHEMA_TYPES];
const DATA_TYPE_SYNONYMS = {
  BINARY: words('VARBINARY'),
  FLOAT: words('FLOAT4, FLOAT8, DOUBLE, REAL'),
  NUMBER: words('DECIMAL, DEC, NUMERIC, INTEGER, INT, BIGINT, SMALLINT, TINYINT, BYTEINT'),
  TIMESTAMP_LTZ: words('TIMESTAMPLTZ'),
  TIMESTAMP_NTZ: words('TIMESTAMPNTZ, DATETIME'),
  TIMESTAMP_TZ: words('TIMESTAMPTZ'),
  VARCHAR: words('STRING, TEXT, NVARCHAR, NVARCHAR2, CHARACTER, CHAR, NCHAR'),
};

export const pluralOf = (type: string): string => `${type.replace(/(?<![AEIOU])Y$/, 'IE')}S`;
export const singularOf = (plural: string): string => plural.toUpperCase().replace(/IES$/, 'YS').replace(/S$/, '');

/** The parts between dots, or undefined where a quote is out of place. */
function partsOf(text: string): string[] | undefined {
  const part = /"[^"]*"|[^".]+/g;
  if (!new RegExp(`^(${part.source})(\\.(${part.source}))*$`).test(text)) return undefined;
  return text.match(part)!.map((each) => each.replace(/^"|"$/g, ''));
}

/** The provider's diff suppression: equal but for quotes. */
export function sameButForQuotes(before: string | null, after: string | null): boolean {
  const [a, b] = [partsOf(before ?? ''), partsOf(after ?? '')];
  return a !== undefined && JSON.stringify(a) === JSON.stringify(b);
}

export function parseName(type: string, text: string): ObjectName {
  if (TYPES_WITH_SIGNATURE.includes(type)) {
    const [, name, list] = text.match(/^([^(]*)\((.*)\)$/) ?? [];
    if (name === undefined) throw new Error(`unable to parse identifier ${text}: a ${type} needs its argument types`);
    return { type, path: pathOf(name, 3), signature: signatureOf(list) };
  }
  const depth = depthOf(type);
  return { type, path: pathOf(depth > 1 || /^".*"$/s.test(text) ? text : `"${text}"`, depth) };
}

/** How many parts the name of such an object has. */
export function depthOf(type: string): number {
  if (ACCOUNT_LEVEL_TYPES.includes(type)) return 1;
  return ['SCHEMA', 'DATABASE ROLE'].includes(type) ? 2 : 3;
}

/** Its database and its schema, as far as it lies in them. */
export function containersOf({ path }: ObjectName): ObjectName[] {
  const database = { type: 'DATABASE', path: path.slice(0, 1) };
  const schema = { type: 'SCHEMA', path: path.slice(0, 2) };
  return [database, schema].slice(0, Math.max(path.length - 1, 0));
}

export const isRole = ({ type }: ObjectName): boolean => type === 'ROLE' || type === 'DATABASE ROLE';

export const roleNamed = (name: string): ObjectName => ({ type: 'ROLE', path: [name] });

function pathOf(text: string, length: number): string[] {
  const path = partsOf(text);
  if (!path) throw new Error(`unable to parse identifier ${text}`);
  if (path.length !== length) throw new Error(`identifier ${text} has ${path.length} parts, expected ${length}`);
  return path;
}

/** Splits at the commas outside parentheses. */
export const argumentsOf = (list: string): string[] =>
  (list.match(/(?:[^,()]|\((?:[^()]|\([^()]*\))*\))+/g) ?? []).map((argument) => argument.trim()).filter(Boolean);

/** Drops argument names and sizes, and spells each type as Snowflake reports it. */
export function signatureOf(list: string): string {
  const types = argumentsOf(list.toUpperCase().replaceAll('DOUBLE PRECISION', 'DOUBLE')).map((argument) => {
    const [, type, inner] = argument.match(/(\w+) ?(?:\((.*)\))?$/) ?? [];
    if (type === 'TABLE') return `TABLE${signatureOf(inner ?? '')}`;
    if (inner && /[A-Z]/.test(inner)) return `${type}(${argumentsOf(inner).join(', ')})`;
    return Object.entries(DATA_TYPE_SYNONYMS).find(([, synonyms]) => synonyms.includes(type))?.[0] ?? type;
  });
  return `(${types.join(', ')})`;
}

/** `"DB"."S"`, as in IDs and `fully_qualified_name`. */
export const quoted = ({ path, signature = '' }: ObjectName): string =>
  path.map((part) => `"${part}"`).join('.') + signature;

/** `SCHEMA "DB"."S"`, as the provider writes it in a statement. */
export const inSql = (name: ObjectName): string => `${name.type} ${quoted(name)}`.trimEnd();

/** Bare for an account-level object, and quoted otherwise: what several importers store. */
export const bareOrQuoted = (name: ObjectName): string => (name.path.length === 1 ? name.path[0] : quoted(name));

/** `SCHEMA DB.S`, quoted only where SQL would need it. */
export function describe({ type, path, signature = '' }: ObjectName): string {
  const name = path.map((part) => (/^[A-Z_][A-Z0-9_$]*$/.test(part) ? part : `"${part}"`)).join('.');
  return name ? `${type} ${name}${signature}` : type;
}

/** The reverse of `describe`. */
export function parseDescription(text: string): ObjectName {
  if (text === 'ACCOUNT') return ACCOUNT;
  const [, type, name] = text.match(/^([A-Z ]+) ((?:"[^"]*"|[^ "(])+(?:\(.*\))?)$/s) ?? [];
  if (!name) throw new Error(`stand-in: expected a type and a name, such as WAREHOUSE ETL, not: ${text}`);
  return parseName(type, name);
}
