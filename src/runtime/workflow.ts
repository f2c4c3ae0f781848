export { handle, observe, replace } from './handle';
