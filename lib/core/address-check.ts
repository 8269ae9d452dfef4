import { isManaged } from './speed/direct-resource';
import { Addressable, addressOf } from './references';
import { StackIndex } from './stack-index';

/** The path of the construct that the user wrote. The children of our constructs all take their address from it. */
function placeOf(element: Addressable): string {
  const { scope, path } = element.node;
  return isManaged(element) && scope!.node.tryFindChild('Default') ? scope!.node.path : path;
}

/** cdktf strips characters from IDs, and silently merges two resources that end up with the same name. */
export function addressProblems(index: StackIndex): string[] {
  const problems = new Map<string, string>();
  const holders = new Map<string, Addressable>();
  const report = (element: Addressable, problem: string): void => {
    if (element.node.id === 'Default' || !problems.has(placeOf(element))) problems.set(placeOf(element), problem);
  };
  for (const element of index.all) {
    const address = addressOf(element);
    const other = holders.get(address);
    holders.set(address, element);
    if (other && (isManaged(element) || isManaged(other))) {
      report(element, `${placeOf(other)} and ${placeOf(element)} both have the address ${address}; rename one`);
    } else if (isManaged(element) && !/^[A-Za-z_][\w-]*$/.test(element.friendlyUniqueId)) {
      const fix = 'start the ID of its outermost construct with an ASCII letter';
      report(element, `${placeOf(element)} has the address "${address}", which Terraform rejects; ${fix}`);
    }
  }
  return [...problems.values()];
}
