import type * as vscode from 'vscode';
import type { Remark } from '../../../analysis/status/remark';
import type { Notice, Row } from '../../../health/rows/model';
import type { HookName } from '../../../packs/workflow/catalogue';

/** One line of the health tree. A command that is run from a line gets it as its argument. */
export interface HealthNode {
  readonly item: vscode.TreeItem;
  readonly children?: readonly HealthNode[];
  /** The path of the project that it belongs to. */
  readonly project: string;
  readonly row?: Row;
  readonly notice?: Notice;
  /** Set on the line of one of a row's reasons. */
  readonly remark?: Remark;
  /** Set on a heading: all the rows below it. */
  readonly rows?: readonly Row[];
  readonly workflowHook?: HookName;
}
