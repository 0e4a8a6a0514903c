import { startServer } from './server.mjs';

await startServer(process.argv[2], Number(process.env.APP_PORT));
