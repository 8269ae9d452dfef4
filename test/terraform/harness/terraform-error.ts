/** A command that exited with an error. */
export class TerraformError extends Error {
  constructor(
    command: string,
    readonly stdout: string,
    readonly stderr: string,
  ) {
    // Terraform wraps at 78 columns. Undoing that lets a test match a sentence wherever the break fell.
    super(`terraform ${command} failed\n${stderr.replace(/(?<=\S)\n(?=\S)/g, ' ')}`);
  }
}
