// Checks that the Azure constructs share.
import { ComplexObject, Token } from 'cdktf';
import { Construct } from 'constructs';
import { refuse } from '../../core/errors';
import { isKnown } from '../../core/props';
import { Settings } from '../../model/settings';

/** Refuses a block that is a single token, which the binding would drop. Another resource's block is accepted. */
export function checkBlock(scope: Construct, prop: string, block: unknown): void {
  if (block === undefined || block instanceof ComplexObject) return;
  if (typeof block !== 'object' || Token.isUnresolved(block)) {
    refuse(scope, prop, block, 'pass an object, whose values may be tokens');
  }
}

/** Importing an object of another name plans its replacement. `collection` is the ID's last segment but one. */
export function checkImportId(scope: Construct, importId: unknown, collection: string, settings: Settings): void {
  const [segment, imported] = typeof importId === 'string' ? importId.split('/').slice(-2) : [];
  const name = settings.text('name');
  if (segment === collection && isKnown(imported) && name && imported !== name && !settings.ignores('name')) {
    refuse(
      scope,
      'importId',
      importId,
      `the imported object has another name and would be replaced; end the ID with /${collection}/${name}`,
    );
  }
}
