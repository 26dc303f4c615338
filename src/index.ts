export { InputError } from './errors';
