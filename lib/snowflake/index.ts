export { type AccessLevel, DEFAULT_OBJECT_TYPES, type ObjectTypeAccess } from './access-levels';
export { DataAccess, type DataAccessProps } from './data-access';
export type { GrantProps } from './grant-construct';
export type {
  GrantTarget,
  OnAccount,
  OnAccountObject,
  OnAll,
  OnDatabaseOrSchema,
  OnFuture,
  OnSchemaObject,
} from './grant-target';
export type { NameOrResource } from './object-name';
export type { PrivilegeProps } from './privilege-construct';
export { PrivilegeGrant, type PrivilegeGrantProps } from './privilege-grant';
export { RoleGrant, type RoleGrantProps } from './role-grant';
export type { DatabaseRoleName, Role } from './role-name';
export { WarehouseGrant, type WarehouseGrantProps, type WarehousePrivilege } from './warehouse-grant';
