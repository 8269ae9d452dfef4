// Warehouse grants, ten a warehouse, over 50 roles.
const { AccountRole } = require('@cdktf/provider-snowflake/lib/account-role');
const { SnowflakeProvider } = require('@cdktf/provider-snowflake/lib/provider');
const { Warehouse } = require('@cdktf/provider-snowflake/lib/warehouse');
const { count, stack, synthesize, times } = require('./frame');

const [QUERY, OPERATE] = [['USAGE'], ['MONITOR', 'OPERATE', 'USAGE']];
new SnowflakeProvider(stack, 'snowflake', {});
const roles = times((r) => new AccountRole(stack, `role_${r}`, { name: `ROLE_${r}` }), Math.min(count, 50));

function eachWarehouse(grantOn) {
  for (let first = 0; first < count; first += 10) {
    const warehouse = new Warehouse(stack, `wh_${first / 10}`, {
      name: `WH_${first / 10}`,
      warehouseSize: 'XSMALL',
      autoSuspend: 60,
      autoResume: 'true',
      initiallySuspended: true,
    });
    const grantAt = (index) => ({ role: roles[index % 50], privileges: index % 3 ? QUERY : OPERATE });
    grantOn(
      warehouse,
      times((offset) => grantAt(first + offset), Math.min(10, count - first)),
    );
  }
}

function hand() {
  const { GrantPrivilegesToAccountRole } = require('@cdktf/provider-snowflake/lib/grant-privileges-to-account-role');
  eachWarehouse((warehouse, grants) => {
    for (const { role, privileges } of grants) {
      new GrantPrivilegesToAccountRole(stack, `${role.nameInput}-warehouse-${warehouse.nameInput}`, {
        accountRoleName: role.name,
        privileges,
        onAccountObject: { objectType: 'WAREHOUSE', objectName: warehouse.name },
      });
    }
  });
}

function ours() {
  const { WarehouseGrant } = require('cdktf-safe-defaults/snowflake');
  eachWarehouse((warehouse, grants) => {
    for (const privileges of [QUERY, OPERATE]) {
      const roles = grants.filter((grant) => grant.privileges === privileges).map(({ role }) => role);
      if (roles.length > 0)
        new WarehouseGrant(stack, warehouse.node.id + privileges[0], { warehouse, roles, privileges });
    }
  });
}

synthesize({
  hand,
  ours,
  singly() {
    const { WarehouseGrant } = require('cdktf-safe-defaults/snowflake');
    eachWarehouse((warehouse, grants) => {
      for (const { role, privileges } of grants) {
        new WarehouseGrant(stack, warehouse.node.id + role.node.id, { warehouse, roles: [role], privileges });
      }
    });
  },
  guardrails() {
    hand();
    new (require('cdktf-safe-defaults').Guardrails)(stack);
  },
  snapshot() {
    ours();
    require('cdktf-safe-defaults/testing').snapshot(stack);
    process.exit();
  },
});
