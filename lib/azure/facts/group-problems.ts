// What goes wrong with the settings of an azurerm_mssql_failover_group.
import { Resource } from '../../model/resource';
import { Settings } from '../../model/settings';
import { AUTO_PAUSE, pauses, skuOf } from './database-settings';
import { certainlyDiffer, serverAt } from './identity';
import { collect, LEAVE_OUT, ProblemEffect, Report, SqlProblem } from './problem';
import { DATABASE } from './resource-types';
import { checkHostLabel } from './server-problems';

export const FAILOVER_POLICY = 'read_write_endpoint_failover_policy';
export const PARTNER = 'partner_server.id';

const SHORTEST_GRACE = 60;

const EFFECTS = {
  'name-invalid': 'invalid',
  'policy-invalid': 'invalid',
  'same-region': 'fails-at-apply',
  'database-unsuitable': 'fails-at-apply',
} as const satisfies Record<string, ProblemEffect>;

type Kind = keyof typeof EFFECTS;

export const SAME_REGION = {
  consequence: 'the partner is in the region of the server, which Azure refuses',
  fix: 'use a partner in another region',
};

/** Azure reads "West Europe" and "westeurope" alike. */
export const regionOf = (location: string): string => location.replaceAll(' ', '').toLowerCase();

/** The databases of the group that the code declares. */
export const membersOf = (group: Settings): Resource[] =>
  group.sourcesOf('databases').filter(({ type }) => type === DATABASE);

function checkPolicy(group: Settings, report: Report<Kind>): void {
  const [mode, grace] = [`${FAILOVER_POLICY}.mode`, `${FAILOVER_POLICY}.grace_minutes`];
  const [chosen, minutes] = [group.text(mode), group.isUnset(grace) ? 0 : group.number(grace)];
  if (chosen === 'Automatic') {
    if (minutes === undefined || minutes >= SHORTEST_GRACE) return;
    report('policy-invalid', grace, 'an automatic failover needs a grace period', `use ${SHORTEST_GRACE} or more`);
  } else if (chosen === 'Manual') {
    if (minutes) report('policy-invalid', grace, 'a manual failover takes none', LEAVE_OUT);
  } else if (chosen !== undefined) {
    report('policy-invalid', mode, 'there is no such mode', 'use "Manual" or "Automatic"');
  }
}

function checkRegions(group: Settings, report: Report<Kind>): void {
  const [own, theirs] = ['server_id', PARTNER].map((path) => {
    const location = group.sourceOf(path)?.value('location');
    return typeof location === 'string' ? regionOf(location) : undefined;
  });
  const server = serverAt(group, 'server_id');
  if ((own && own === theirs) || (server && server === serverAt(group, PARTNER))) {
    report('same-region', PARTNER, SAME_REGION.consequence, SAME_REGION.fix);
  }
}

function checkMembers(group: Settings, report: Report<Kind>): void {
  const server = serverAt(group, 'server_id');
  for (const db of membersOf(group)) {
    const unsuitable = (why: string, fix: string): void =>
      report('database-unsuitable', 'databases', `the database "${db.text('name') ?? db.address}" ${why}`, fix);
    if (certainlyDiffer(server, serverAt(db, 'server_id'))) {
      unsuitable("is not on the group's server", 'list only databases of that server; after a failover, fail back');
    } else if (pauses(db) && !(db.exists && db.isUnset(AUTO_PAUSE))) {
      unsuitable('pauses when it is idle, which a member of a group must not', `set its ${AUTO_PAUSE} to -1`);
    } else if (skuOf(db)?.tier === 'Warehouse') {
      unsuitable('is a data warehouse, which cannot be replicated', 'take it out of the group');
    }
  }
}

export const groupProblems = (group: Settings): SqlProblem<Kind>[] =>
  collect(group, EFFECTS, (report) => {
    checkHostLabel(group, report);
    checkPolicy(group, report);
    checkRegions(group, report);
    checkMembers(group, report);
  });
