import { printTableRef, readTableRef } from '../../1-languages/tables/links';
import type { Clause } from './form';
import { SUBJECT } from './parser';

/** A link to a table in the place of a prompt's subject. */
export const TABLE_CLAUSE: Clause = {
  place: 'subject',
  read(reader, action) {
    const table = readTableRef(reader.peek(SUBJECT) ?? '');
    if (table && reader.take(SUBJECT, 'subject')) action.table = table;
    return table !== undefined;
  },
  print: ({ table }) => table && printTableRef(table),
};
