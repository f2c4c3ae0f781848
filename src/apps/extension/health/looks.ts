import * as vscode from 'vscode';
import type { Severity } from '../../../analysis/rules/rule';
import { isHealthyWithWarnings, type Row, type State } from '../../../health/rows/model';

interface Look {
  readonly icon: vscode.ThemeIcon;
  readonly meaning: string;
}

const icon = (id: string, colour: string): vscode.ThemeIcon =>
  new vscode.ThemeIcon(id, new vscode.ThemeColor(colour));

/** Each state has a shape of its own, so that none depends on colour. */
export const STATE_LOOKS: Record<State, Look> = {
  healthy: {
    icon: icon('pass', 'testing.iconPassed'),
    meaning: 'Tackle knows of nothing that stops it from acting.',
  },
  suspect: {
    icon: icon('warning', 'list.warningForeground'),
    meaning: 'It starts, but will not act as written.',
  },
  outdated: {
    icon: icon('arrow-circle-up', 'list.warningForeground'),
    meaning: 'Tackle ships a newer version.',
  },
  missing: {
    icon: icon('circle-large-outline', 'list.errorForeground'),
    meaning: 'Its file or its wiring is gone.',
  },
  modified: { icon: icon('edit', 'charts.blue'), meaning: 'You have edited it. Updates keep your edits.' },
  broken: { icon: icon('error', 'list.errorForeground'), meaning: 'The host drops or breaks it.' },
  inactive: {
    icon: icon('debug-pause', 'list.warningForeground'),
    meaning: 'The host has not approved it yet.',
  },
  disabled: { icon: icon('circle-slash', 'disabledForeground'), meaning: 'It is switched off on purpose.' },
};

const WARNED_LOOK = {
  icon: icon('info', 'list.warningForeground'),
  meaning: 'It works here, but has warnings.',
};

const FAILING_LOOK = {
  icon: icon('flame', 'list.errorForeground'),
  meaning: 'The host starts it, and then it fails.',
};

export function lookOf(row: Row): Look {
  if (row.record?.isFailing) return FAILING_LOOK;
  return isHealthyWithWarnings(row) ? WARNED_LOOK : STATE_LOOKS[row.state];
}

export const SEVERITY_ICONS: Record<Severity, vscode.ThemeIcon> = {
  error: icon('error', 'problemsErrorIcon.foreground'),
  warning: icon('warning', 'problemsWarningIcon.foreground'),
  info: icon('info', 'problemsInfoIcon.foreground'),
};
