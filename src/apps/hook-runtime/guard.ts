export { objectionToReader } from '../../packs/context/guard/read-only';
