import { expose } from 'comlink';
import { operations } from './operations';

expose(operations);
