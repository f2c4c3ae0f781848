import '@vscode/codicons/dist/codicon.css';
import { render } from 'preact';
import './styles/page.css';
import './styles/overview.css';
import './styles/waterfall.css';
import './styles/pane.css';
import { Timeline } from './timeline';

render(<Timeline />, document.body);
