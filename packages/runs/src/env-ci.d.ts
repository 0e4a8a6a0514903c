declare module 'env-ci' {
  export default function envCi(options?: { env?: NodeJS.ProcessEnv; cwd?: string }): {
    isCi: boolean;
    service?: string;
    build?: string;
    commit?: string;
    branch?: string;
    prBranch?: string;
    isPr?: boolean;
  };
}
