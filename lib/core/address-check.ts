import { TerraformDataSource, TerraformResource, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { isManaged } from './managed';
import { Addressable, addressOf } from './references';

/** The resources and data sources at or below `scope`, without those of nested stacks. */
export function addressablesIn(scope: IConstruct, found: Addressable[] = []): Addressable[] {
  if (TerraformResource.isTerraformResource(scope) || TerraformDataSource.isTerraformDataSource(scope)) {
    found.push(scope);
  }
  for (const child of scope.node.children) if (!TerraformStack.isStack(child)) addressablesIn(child, found);
  return found;
}

/** cdktf strips characters from IDs, and then merges two resources that end up with one name, without a word. */
export function addressProblems(stack: TerraformStack): string[] {
  const problems: string[] = [];
  const holders = new Map<string, Addressable>();
  for (const element of addressablesIn(stack)) {
    const address = addressOf(element);
    const other = holders.get(address);
    holders.set(address, element);
    if (other && (isManaged(element) || isManaged(other))) {
      problems.push(`${other.node.path} and ${element.node.path} both have the address ${address}; rename one`);
    } else if (isManaged(element) && !/^[A-Za-z_][\w-]*$/.test(element.friendlyUniqueId)) {
      problems.push(
        `${element.node.path} has the address "${address}", which Terraform rejects; ` +
          'start the ID of its outermost construct with an ASCII letter',
      );
    }
  }
  return problems;
}
