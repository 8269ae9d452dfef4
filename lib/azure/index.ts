export { ResilientSqlDatabase, type ResilientSqlDatabaseProps } from './resilient-sql-database';
