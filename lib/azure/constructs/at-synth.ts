// What a token refers to can be read only once the whole stack is there.
import { IConstruct } from 'constructs';
import { Addressable } from '../../core/references';
import { Derivation, StackIndex } from '../../core/stack-index';
import { traceToken } from '../../core/token-source';
import { FollowToken, readElement } from '../../inputs/props';
import { Resource } from '../../model/resource';

const DATA_SOURCE_ID = /^\$\{(data\.\w+\.[\w-]+)\.id\}$/;

/** Reads a finished stack. Many databases refer to one server, so each resource and each token is read once. */
export interface StackReader {
  read(element: Addressable): Resource;
  readonly follow: FollowToken;
}

const stackReader: Derivation<StackReader> = (index) => {
  const resources = new Map<Addressable, Resource>();
  const targets = new Map<string, Addressable | undefined>();
  const read = (element: Addressable): Resource => {
    if (!resources.has(element)) resources.set(element, readElement(element, follow));
    return resources.get(element)!;
  };
  const targetOf = (token: string): Addressable | undefined => {
    const { expression, resource, attribute } = traceToken(index, token);
    if (resource) return attribute === 'id' ? resource : undefined;
    const address = DATA_SOURCE_ID.exec(String(expression))?.[1];
    return address ? index.at(address) : undefined;
  };
  const follow: FollowToken = (token) => {
    if (!targets.has(token)) targets.set(token, targetOf(token));
    const target = targets.get(token);
    return target && read(target);
  };
  return { read, follow };
};

/** Runs `check`, which throws what it finds, when the stack is synthesized. */
export function checkAtSynth(scope: IConstruct, check: (reader: StackReader) => void): void {
  scope.node.addValidation({
    validate() {
      check(StackIndex.of(scope).once(stackReader));
      return [];
    },
  });
}
