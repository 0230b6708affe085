export { refuseSymlink } from '../disk/read.js';
