import { sandboxLaws } from './laws.ts';

sandboxLaws('bubblewrap');
