// lib/page.js: the page and its styles, fetched when it is first opened.
import styles from '../../panel/page/page.css?text';
import { addStyle } from './style.ts';

export { App } from '../../panel/page/app.tsx';

addStyle(styles);
