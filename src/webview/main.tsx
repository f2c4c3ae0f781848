import '@vscode/codicons/dist/codicon.css';
import { render } from 'preact';
import { Timeline } from './timeline';
import './timeline.css';

render(<Timeline />, document.body);
