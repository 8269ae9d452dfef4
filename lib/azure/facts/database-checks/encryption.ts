import { KEY, KEY_ROTATION, SOURCE } from '../database-settings';
import { LEAVE_OUT } from '../problem';
import { Check } from './kinds';
import { hasLiveSource } from './origin';

export const encryption: Check = (db, sku, report) => {
  const warehouse = sku?.tier === 'Warehouse';
  if (db.flag('transparent_data_encryption_enabled') === false && (sku ? !warehouse : db.isUnset('sku_name'))) {
    const consequence = 'only a DW SKU can be unencrypted';
    report('encryption-unsupported', 'transparent_data_encryption_enabled', consequence, LEAVE_OUT);
  }
  if (warehouse && db.isSet(KEY)) {
    report('encryption-unsupported', KEY, 'a DW SKU takes no key of its own', 'set the key on the server');
  }
  if (db.isSet(KEY_ROTATION) && db.isUnset(KEY)) {
    const fix = `leave it out, or set ${KEY}`;
    report('conflicting-settings', KEY_ROTATION, 'without a key the provider rejects it, even as false', fix);
  }
};

export const enclave: Check = (db, sku, report) => {
  const type = db.value('enclave_type');
  if (type === 'VBS' && (sku?.tier === 'Warehouse' || sku?.hardware === 'DC')) {
    report('enclave-unsupported', 'enclave_type', `${sku.name} has no VBS enclave`, LEAVE_OUT);
  }
  const mustMatch = (attribute: string, what: string): void => {
    const theirs = db.sourceOf(attribute)?.text('enclave_type');
    if (theirs && !db.isUnknown('enclave_type') && type !== theirs) {
      report('enclave-mismatch', 'enclave_type', `it must match that of ${what}`, `set it to "${theirs}"`);
    }
  };
  mustMatch('elastic_pool_id', 'the pool');
  if (hasLiveSource(db)) mustMatch(SOURCE, 'the source database');
};
