export { groupFindings } from './changes';
