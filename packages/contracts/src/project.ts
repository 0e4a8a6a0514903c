/** A project of the Nx graph. Paths are relative to the workspace root. */
export interface GraphNode {
  name: string;
  root: string;
  sourceRoot: string;
  isApp: boolean;
  /** Its Playwright config, if it has one. */
  config?: string;
  dependencies: string[];
  /** Other projects whose tasks its own tasks depend on, such as the API that `serve` starts. */
  starts: string[];
}

/** An e2e project, with the apps and libraries that its tests run against. */
export interface Project extends Pick<GraphNode, 'name' | 'root'> {
  dependencies: GraphNode[];
}

/** Read-only access to the workspace's code, by workspace-relative path. */
export interface Sources {
  /** Undefined where the file is missing or denylisted. */
  read(file: string): string | undefined;
  /** Undefined for third-party packages and for imports that lead nowhere. */
  resolve(from: string, specifier: string): string | undefined;
}

export function isWithin(folder: string, file: string): boolean {
  return folder === '.' || folder === '' || file === folder || file.startsWith(`${folder}/`);
}
