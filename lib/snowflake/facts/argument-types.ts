const SYNONYMS: Record<string, readonly string[]> = {
  BINARY: ['VARBINARY'],
  DECFLOAT: [],
  FLOAT: ['FLOAT4', 'FLOAT8', 'DOUBLE', 'DOUBLE PRECISION', 'REAL'],
  NUMBER: ['DECIMAL', 'DEC', 'NUMERIC', 'INT', 'INTEGER', 'BIGINT', 'SMALLINT', 'TINYINT', 'BYTEINT'],
  TIME: [],
  TIMESTAMP_LTZ: ['TIMESTAMPLTZ', 'TIMESTAMP WITH LOCAL TIME ZONE'],
  TIMESTAMP_NTZ: ['TIMESTAMPNTZ', 'TIMESTAMP WITHOUT TIME ZONE', 'DATETIME'],
  TIMESTAMP_TZ: ['TIMESTAMPTZ', 'TIMESTAMP WITH TIME ZONE'],
  VARCHAR: ['STRING', 'TEXT', 'NVARCHAR', 'NVARCHAR2', 'CHAR VARYING', 'NCHAR VARYING', 'CHAR', 'CHARACTER', 'NCHAR'],
};
const CANONICAL = new Map(
  Object.entries(SYNONYMS).flatMap(([name, others]) => [name, ...others].map((other) => [other, name] as const)),
);

/** Whether text has the shape of one data type. The provider puts it into SQL unquoted. */
export const isArgumentType = (type: string): boolean => /^[A-Za-z][\w ]*(\([\w, ()]*\))?$/.test(type.trim());

/** The column types of a `TABLE(...)` type. */
export function columnsOf(type: string): string[] | undefined {
  const list = /^TABLE ?\((.*)\)$/.exec(type)?.[1];
  return list === undefined ? undefined : parseArgumentTypes(list);
}

/** A function's argument type as the provider writes it in IDs: synonyms resolved, and no length or precision. */
export function canonicalArgumentType(type: string): string {
  const upper = type.trim().toUpperCase().replace(/\s+/g, ' ');
  const columns = columnsOf(upper);
  if (columns) return `TABLE(${columns.join(', ')})`;
  return CANONICAL.get(upper.split('(')[0].trim()) ?? upper.replace(/, ?/g, ', ');
}

/** The types between a signature's parentheses. A comma inside a type's own parentheses does not divide. */
export function parseArgumentTypes(list: string): string[] {
  const types = [''];
  let depth = 0;
  for (const character of list) {
    depth += Number(character === '(') - Number(character === ')');
    if (character === ',' && depth === 0) types.push('');
    else types[types.length - 1] += character;
  }
  return types.filter((type) => type.trim() !== '').map(canonicalArgumentType);
}

const OTHER_TYPES = /^(ARRAY|BOOLEAN|DATE|GEOGRAPHY|GEOMETRY|OBJECT|VARIANT|VECTOR\((INT|FLOAT), \d+\))$/;

/** Whether the provider can parse a canonical type. It sends any other type as "", which names the wrong function. */
export const isParsedByProvider = (type: string): boolean =>
  CANONICAL.has(type) || OTHER_TYPES.test(type) || (columnsOf(type)?.every(isParsedByProvider) ?? false);
