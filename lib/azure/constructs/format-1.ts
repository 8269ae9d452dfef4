// In state format 1, a protected database had a delete timeout of 0s, and a tag that changed along with it. A timeout
// reaches the state only with an update, which the removal of that tag brings about.
import { Precondition } from 'cdktf';
import { Construct } from 'constructs';
import { requirement } from './conditions';

/** For a database without protection: fails the plan while the state still has that timeout, as a delete would fail. */
export const canBeDeleted = (scope: Construct): Precondition =>
  requirement(
    scope,
    '${try(self.timeouts.delete, "") != "0s"}',
    'the state still holds a delete timeout of 0s, which only an update of the database replaces. Apply once ' +
      'without importId, and with neither tags nor timeouts in lifecycle.ignoreChanges; then put them back.',
  );
