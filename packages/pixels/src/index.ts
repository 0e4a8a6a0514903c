export { judgeScreenshots, type Judgement } from './judge';
