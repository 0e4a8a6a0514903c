export { guard, type GuardInput } from './guard';
