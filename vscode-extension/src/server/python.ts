import { once } from "node:events";
import { text } from "node:stream/consumers";
import { Problem } from "../problem";
import { isBatchFile, launch } from "./launch";

export const PYTHON_NAMES = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];

const PROBE = `import json, pkgutil, sys
print(*sys.version_info[:2], any(m.name == "ensurepip" for m in pkgutil.iter_modules()), json.dumps(sys.executable))
`;
const ANSWER = /^(\d+) (\d+) (\w+)(?: (".*"))?/m;
const ADVICE = "Install such a Python and restart the editor, or give the path of one in the setting axon.python.path.";

/** The first of `candidates` that can make an environment for the server. */
export async function choosePython(candidates: string[], cwd: string, passedOver?: string): Promise<string> {
  let tooOld: string | undefined;
  let withoutVenv: string | undefined;
  for (const python of candidates) {
    const [, major, minor, hasVenv, executable] = ANSWER.exec(await probe(python, cwd).catch(() => "")) ?? [];
    if (!major) continue;
    if (Number(major) * 100 + Number(minor) < 311) tooOld ??= `${python} is ${major}.${minor}`;
    else if (hasVenv !== "True") withoutVenv ??= python;
    // A batch file could not be handed paths unharmed, so the program behind it takes over.
    else return isBatchFile(python) && executable ? (JSON.parse(executable) as string) : python;
  }
  const message = withoutVenv
    ? `${withoutVenv} cannot make a virtual environment. Install its venv module (python3-venv on Debian and Ubuntu), then restart the server.`
    : `The AXON server needs Python 3.11 or later, and ${tooOld ?? "none was found"}. ${ADVICE}`;
  const remark = passedOver
    ? ` ${passedOver} is in the open folder, so it runs only if axon.python.path names it.`
    : "";
  throw new Problem(message + remark, ["Open Settings", "Restart Server"]);
}

/** The script goes by standard input, where no shell can garble it. */
async function probe(python: string, cwd: string): Promise<string> {
  const child = launch(python, ["-I", "-"], cwd, 30_000);
  child.stdin.on("error", () => undefined).end(PROBE);
  child.stderr.resume();
  return (await Promise.all([text(child.stdout), once(child, "close")]))[0];
}
