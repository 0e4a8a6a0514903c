export { choose } from '@stably/inline';
