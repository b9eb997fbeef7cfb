import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { Problem } from "../problem";

export const PYTHON_NAMES = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];

const PROBE =
  "import sys, pkgutil; print(*sys.version_info[:2], any(m.name == 'ensurepip' for m in pkgutil.iter_modules()))";
const ADVICE = "Install such a Python and restart the editor, or give the path of one in the setting axon.python.path.";

/** The first of `candidates` that can make an environment for the server. */
export async function choosePython(candidates: string[], cwd: string): Promise<string> {
  let tooOld: string | undefined;
  let withoutVenv: string | undefined;
  for (const python of candidates) {
    const answer = await promisify(execFile)(python, ["-I", "-c", PROBE], { cwd, timeout: 30_000 }).catch(() => null);
    const [, major, minor, hasVenv] = /^(\d+) (\d+) (\w+)/m.exec(answer?.stdout ?? "") ?? [];
    if (!major) continue;
    if (Number(major) * 100 + Number(minor) < 311) tooOld ??= `${python} is ${major}.${minor}`;
    else if (hasVenv === "True") return python;
    else withoutVenv ??= python;
  }
  const message = withoutVenv
    ? `${withoutVenv} cannot make a virtual environment. Install its venv module (python3-venv on Debian and Ubuntu), then restart the server.`
    : `The AXON server needs Python 3.11 or later, and ${tooOld ?? "none was found"}. ${ADVICE}`;
  throw new Problem(message, ["Open Settings", "Restart Server"]);
}
