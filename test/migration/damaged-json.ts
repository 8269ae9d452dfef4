import fc from 'fast-check';

function pathsIn(value: unknown): string[][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])]);
}

/** Copies of a JSON document in which one value is missing or of another kind. */
export function damaged(document: object): fc.Arbitrary<any> {
  const text = JSON.stringify(document);
  const oddities = fc.constantFrom<unknown>(undefined, null, true, 7, '', 'text', [], [null], ['text'], [[]], {}, [{}]);
  return fc.tuple(fc.constantFrom(...pathsIn(JSON.parse(text))), oddities).map(([path, oddity]) => {
    const copy = JSON.parse(text);
    path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)!] = oddity;
    return JSON.parse(JSON.stringify(copy));
  });
}
