export * from './lib/e2e-kit';
