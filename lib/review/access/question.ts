// Finds the principal and the object that a question names.
import { AccessFacts, Right, Subject } from '../../model/access-facts';
import { Path, Target } from '../../model/claim';
import { Principal } from './graph';

const PART = /"([^"]*)"|`([^`]*)`|[^.]+/g;

/** A name as somebody typed it. A part in double quotes must match exactly, and any other in any letter case. */
class TypedName {
  public readonly path: Path;
  private readonly exact: readonly boolean[];

  constructor(private readonly text: string) {
    const parts = [...text.matchAll(PART)];
    this.path = parts.map(([whole, quoted, ticked]) => quoted ?? ticked ?? whole);
    this.exact = parts.map(([, quoted]) => quoted !== undefined);
  }

  /** Whether the two names match as far as the shorter one goes. */
  public agreesWith(path: Path): boolean {
    return this.path.every(
      (part, at) =>
        at >= path.length || part === path[at] || (!this.exact[at] && part.toLowerCase() === path[at].toLowerCase()),
    );
  }

  /** A name of one part may hold dots, as an email address or a file path does. */
  public is(path: Path): boolean {
    if (path.length === 1 && path[0].toLowerCase() === this.text.toLowerCase()) return true;
    return path.length === this.path.length && this.agreesWith(path);
  }
}

/** The ways to read `text`: as a name, or as one of `kinds` and then a name, as in `warehouse ETL`. */
function readings(text: string, kinds: Iterable<string>): [kind: string | undefined, name: TypedName][] {
  const prefixes = [...new Set(kinds)].filter((kind) => text.toLowerCase().startsWith(`${kind.toLowerCase()} `));
  return [undefined, ...prefixes].map((kind) => [kind, new TypedName(kind ? text.slice(kind.length + 1) : text)]);
}

/** Several principals can have one name: a role and a user, or roles in two accounts. */
export function principalsNamed(text: string, principals: readonly Principal[]): Principal[] {
  const kinds = principals.map(({ granteeKind }) => granteeKind);
  return readings(text, kinds).flatMap(([kind, name]) =>
    principals.filter(
      ({ granteeKind, grantee, alias }) =>
        (kind ?? granteeKind) === granteeKind && (name.is(grantee) || (alias !== undefined && name.is([alias]))),
    ),
  );
}

/** The object of a question, on one platform. */
export class ObjectQuestion {
  /** Undefined if none of `targets` names the object, or the outermost container that it would be in. */
  public static of(text: string, targets: readonly Target[], facts: AccessFacts): ObjectQuestion | undefined {
    const objects = targets.filter(({ kind }) => kind === 'object');
    const types = [...objects.map(({ type }) => type), ...facts.containers];
    if (text.toLowerCase() === 'account' && targets.some(({ kind }) => kind === 'account')) {
      return new ObjectQuestion(new TypedName(text), 'ACCOUNT', { path: [], types: ['ACCOUNT'] }, facts);
    }
    for (const [type, name] of readings(text, types)) {
      const same = objects.filter((target) => name.is(target.path) && (type ?? target.type) === target.type);
      const outermost = targets.filter(({ path }) => path.length > 0 && name.agreesWith(path.slice(0, 1)));
      if (name.path.length === 0 || same.length + outermost.length === 0) continue;
      // The declared spelling, as far as there is one.
      const path =
        same[0]?.path ??
        name.path.map(
          (part, at) =>
            outermost.find((one) => one.path.length > at && name.agreesWith(one.path.slice(0, at + 1)))?.path[at] ??
            part,
        );
      const known = type ? [type] : [...new Set(same.map((target) => target.type))];
      return new ObjectQuestion(name, type, { path, types: known }, facts);
    }
    return undefined;
  }

  private constructor(
    private readonly name: TypedName,
    private readonly type: string | undefined,
    private readonly subject: Subject,
    private readonly facts: AccessFacts,
  ) {}

  /** The deeper of the right's path and the object's; undefined if the right applies to no part of the object. */
  public placeOf(right: Right): Path | undefined {
    const { name, type, subject, facts } = this;
    const { target } = right;
    if (target.kind === 'account' || type === 'ACCOUNT') return target.type === type ? target.path : undefined;
    if (target.kind === 'object' && name.is(target.path))
      return (type ?? target.type) === target.type ? target.path : undefined;
    if (!name.agreesWith(target.path)) return undefined;
    if (target.path.length < subject.path.length) return facts.reaches(right, subject) ? subject.path : undefined;
    return type === undefined || facts.containers.includes(type) ? target.path : undefined;
  }
}
