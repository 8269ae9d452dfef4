const { SnowflakeProvider } = require('@cdktf/provider-snowflake/lib/provider');
const { DataAccess, RoleGrant } = require('cdktf-safe-defaults/snowflake');
const { stack, synthesize, times } = require('./frame');

new SnowflakeProvider(stack, 'snowflake', {});

synthesize({
  // One role reads the whole database, so the ledger repeats its future grants in every schema.
  data() {
    new DataAccess(stack, 'all', { roles: ['AUDITOR'], database: 'D', level: 'read' });
    times(
      (i) =>
        new DataAccess(stack, `a${i}`, { roles: [`R${i % 50}`], database: 'D', schemas: [`S${i}`], level: 'write' }),
    );
  },
  // A tree, declared from the leaves up.
  roles() {
    times((i) => i + 1)
      .reverse()
      .forEach((i) => new RoleGrant(stack, `g${i}`, { role: `R${i}`, toRoles: [`R${i >> 2}`], toUsers: [`U${i}`] }));
  },
});
