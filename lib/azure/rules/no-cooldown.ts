import { isFromConstruct, needingConfiguration, warning } from '../../review/rule';

// https://github.com/hashicorp/terraform-provider-azurerm/issues/25621
export const noCooldown = needingConfiguration(
  warning(function* (input) {
    const databases = input
      .ofType('azurerm_mssql_database')
      .filter((one) => !one.preventsDestroy && !isFromConstruct(one));
    if (databases.length === 0) return;
    const waiting = input.downstreamOf(({ type, opaque }) => type === 'time_sleep' || (opaque && type !== 'module'));
    for (const resource of databases) {
      // Such a database gets a new name each time, or fails before anything is deleted.
      const renamed = resource.ignores('name') || !resource.isOff('lifecycle.create_before_destroy');
      if (renamed || waiting.has(resource.declaration)) continue;
      yield {
        resource,
        message:
          'If it is replaced, Azure can answer 404 for the new database of the same name. ' +
          'The apply then fails and leaves that database out of state, whatever the timeouts.',
        fix: 'Use ResilientSqlDatabase, which waits between delete and create, or forbid replacement with protect or prevent_destroy.',
      };
    }
  }),
);
