/** An e2e project and what the Nx graph says about it. Paths are relative to the workspace root. */
export interface Project {
  name: string;
  root: string;
  /** The Playwright config. */
  config: string;
  /** The apps and libraries that it depends on, and those that serving them starts. */
  dependencies: { name: string; root: string; sourceRoot: string }[];
}

/** Read-only access to the workspace's code, by workspace-relative path. */
export interface Sources {
  /** Undefined where the file is missing or denylisted. */
  read(file: string): string | undefined;
  /** Undefined for third-party packages and for imports that lead nowhere. */
  resolve(from: string, specifier: string): string | undefined;
}
