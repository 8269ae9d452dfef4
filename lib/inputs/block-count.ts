import { descend, itemsOf, objectOf, objectsOf, Values } from '../model/json-values';

/** A limit on memory: a block that has been read takes far more than its JSON. */
export const MAX_BLOCKS = 100_000;

const sizeOf = (value: unknown): number =>
  typeof value === 'object' && value !== null ? Object.keys(value).length : 0;
const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);
const innerSizes = (value: unknown): number => sum(objectsOf(value).map(sizeOf));

/** How many resources, modules and other blocks the readers would take from a document, at most. */
export function countBlocks(document: Values): number {
  const byType = objectsOf([document.resource, document.data].flat()).flatMap((types) =>
    Object.values(types).map(innerSizes),
  );
  const [named, stored] = [
    [document.module, document.locals].map(innerSizes),
    objectsOf(document.resources).map(({ instances }) => sizeOf(instances)),
  ];
  const listed = [document.values, descend(document, ['prior_state', 'values']), document.configuration].map((root) => {
    const modules = [objectOf(objectOf(root).root_module)];
    for (const { child_modules: children, module_calls: calls } of modules) {
      for (const child of itemsOf(children)) modules.push(objectOf(child));
      for (const call of Object.values(objectOf(calls))) modules.push(objectOf(objectOf(call).module));
    }
    return modules.length - 1 + sum(modules.map(({ resources, outputs }) => sizeOf(resources) + sizeOf(outputs)));
  });
  return sum(byType) + sum(named) + sum(stored) + Math.max(...listed, sizeOf(document.resource_changes));
}
