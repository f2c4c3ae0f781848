export { applyFix } from './apply-fix';
export { inventoryAround } from './around';
export { configReports, unreadableReports, type Report } from './report';
