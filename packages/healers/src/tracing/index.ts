export { Tracer } from './tracer';
