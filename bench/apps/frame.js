// Every app here runs as `node APP COUNT SIDE`.
const { App, TerraformStack } = require('cdktf');

const count = Number(process.argv[2]);
const app = new App();
const stack = new TerraformStack(app, 'bench');

/** The results of `make` for each index below the count, or below `length`. */
const times = (make, length = count) => Array.from({ length }, (_, index) => make(index));

/** Runs the side that the command line names, and synthesizes. */
function synthesize(sides) {
  sides[process.argv[3]]();
  app.synth();
}

module.exports = { count, stack, synthesize, times };
