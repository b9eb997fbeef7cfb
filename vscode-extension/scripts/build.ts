// Fills dist/: the two bundles, the licences of what they hold, and the server's wheel.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";

function bundle(): string[] {
  const shared = { bundle: true, minify: true, metafile: true, outdir: "dist" } as const;
  const builds = [
    buildSync({
      ...shared,
      entryPoints: ["src/extension.ts"],
      platform: "node",
      target: "node20",
      external: ["vscode"],
    }),
    buildSync({ ...shared, entryPoints: { panel: "src/webview/main.tsx" }, target: "chrome122" }),
    buildSync({ ...shared, entryPoints: ["src/webview/panel.css"], target: "chrome122" }),
  ];
  return builds.flatMap((build) => Object.keys(build.metafile.inputs));
}

function writeLicences(inputs: string[]): void {
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const notices = [...packages].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `==== ${path.basename(folder)}\n\n${readFileSync(path.join(folder, name), "utf8")}`),
  );
  writeFileSync("dist/third-party-licences.txt", notices.join("\n"));
}

function buildWheel(): void {
  const projectPython = ["../.venv/bin/python", "../.venv/Scripts/python.exe"].find(existsSync);
  if (projectPython) {
    execFileSync(projectPython, ["-m", "build", "--wheel", "--no-isolation", "--outdir", "dist", ".."]);
  } else {
    const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
    execFileSync(python, ["-m", "pip", "wheel", "--no-deps", "--wheel-dir", "dist", ".."]);
  }
}

rmSync("dist", { recursive: true, force: true });
writeLicences(bundle());
buildWheel();
