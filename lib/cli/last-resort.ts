// Imported first by main.ts, so that it also covers a module that fails to load.
import { EXIT } from './exit-status';

// Node would exit 1, which CI would take for a verdict on the input.
process.on('uncaughtException', (error: unknown) => {
  const trace = error instanceof Error ? error.stack : String(error);
  process.stderr.write(`cdktf-safe-defaults failed unexpectedly; please report this.\n${trace}\n`);
  process.exit(EXIT.crash);
});

// A reader that stops early, as `head` does, changes neither the work nor the exit status.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}
