import { isIPv4 } from 'node:net';
import { warning } from '../../review/rule';

/** A range wider than a /8 cannot belong to one organization. */
const MOST_ADDRESSES = 2 ** 24;

const numberOf = (address = ''): number =>
  isIPv4(address) ? address.split('.').reduce((sum, part) => sum * 256 + Number(part), 0) : NaN;

export const openFirewall = warning(function* (input) {
  for (const resource of input.ofType('azurerm_mssql_firewall_rule', 'azurerm_sql_firewall_rule')) {
    const [start, end] = ['start_ip_address', 'end_ip_address'].map((path) => numberOf(resource.text(path)));
    const isAllOfAzure = start === 0 && end === 0;
    if (!isAllOfAzure && !(end - start >= MOST_ADDRESSES)) continue;
    yield {
      resource,
      message: isAllOfAzure
        ? "The address 0.0.0.0 opens the server to everything in Azure, other customers' subscriptions included."
        : 'The range opens the server to a large part of the internet, or to all of it.',
      fix: 'List the addresses of your own clients, or use a private endpoint.',
    };
  }
});
