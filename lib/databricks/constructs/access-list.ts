import { IConstruct } from 'constructs';
import { fail } from '../../core/errors';
import { isKnown } from '../../core/props';
import { addressOf } from '../../core/references';
import { AclObject, OWNER } from '../facts/acl';
import { granteeNamed, makersOf } from './grantee';
import { PrincipalKind } from './principals';

export const ACL_ATTRIBUTES = {
  user: 'user_name',
  service_principal: 'service_principal_name',
  group: 'group_name',
} as const;

// The provider stores the other names of an entry as empty text. If they were planned as null, a name that is unknown
// at plan and turns out unchanged would fail the apply with "inconsistent final plan".
const NO_NAMES = { user_name: '', service_principal_name: '', group_name: '' };

export interface AclRequest {
  /** The construct that asks. */
  readonly scope: IConstruct;
  readonly kind: PrincipalKind;
  /** The name as it was given. */
  readonly name: string;
  /** The name as it is sent. */
  readonly spelling: string;
  readonly level: string;
}

/** The whole ACL of one object, from the requests of any number of constructs. */
export class AccessList {
  public readonly requests: AclRequest[] = [];

  /** @param mayOverlap False while all requests come from one construct, which has checked them for duplicates. */
  constructor(
    public readonly object: AclObject,
    public mayOverlap: boolean,
  ) {}

  /** One entry for each principal, at the strongest level that is asked for it. Ask only during a synth. */
  public get accessControl(): object[] {
    const requests = this.mayOverlap ? this.strongest() : this.requests;
    const blanks = requests.every(({ spelling, level }) => isKnown(spelling) && isKnown(level)) ? undefined : NO_NAMES;
    return requests.map(({ kind, spelling, level }) => ({
      ...blanks,
      [ACL_ATTRIBUTES[kind]]: spelling,
      permission_level: level,
    }));
  }

  /** The addresses of the stack's resources that make its principals. Ask only during a synth. */
  public get prerequisites(): string[] {
    return this.requests
      .flatMap(({ scope, kind, name }) => makersOf(scope, granteeNamed(scope, kind, name)))
      .map(addressOf);
  }

  private strongest(): AclRequest[] {
    const { noun, hasOwner } = this.object;
    const levels = [...this.object.levels, OWNER];
    const byPrincipal = new Map<string, AclRequest>();
    for (const request of this.requests) {
      const { scope, kind, name, level } = request;
      const key = `${kind} ${granteeNamed(scope, kind, name).key}`;
      const earlier = byPrincipal.get(key);
      if (earlier && !isKnown(earlier.level)) {
        fail(scope, 'conflict', `${earlier.scope.node.path} gives the ${key} a level that is a token; list it once`);
      }
      if (!earlier || levels.indexOf(level) > levels.indexOf(earlier.level)) byPrincipal.set(key, request);
    }
    const [owner, rival] = [...byPrincipal.values()].filter(({ level }) => level === OWNER);
    if (rival) fail(rival.scope, 'conflict', `${owner.scope.node.path} gives this ${noun} another owner; keep one`);
    if (hasOwner && !owner && this.requests.every(({ level }) => isKnown(level))) {
      const reason = `the provider would make whoever applies the owner of this ${noun}`;
      fail(
        this.requests[0].scope,
        'invalid-prop',
        `owner is missing; ${reason}, so name one here or in another ObjectAccess`,
      );
    }
    return [...byPrincipal.keys()].sort().map((key) => byPrincipal.get(key)!);
  }
}
