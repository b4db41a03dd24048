/* Ends a file operation that libcob did not make, as libcob would have. */

static void set_status(cob_file *file, cob_field *field, int status) {
  static const int exceptions[10] = {
      [1] = COB_EC_I_O_AT_END,      [2] = COB_EC_I_O_INVALID_KEY,      [3] = COB_EC_I_O_PERMANENT_ERROR,
      [4] = COB_EC_I_O_LOGIC_ERROR, [5] = COB_EC_I_O_RECORD_OPERATION, [6] = COB_EC_I_O_FILE_SHARING,
      [7] = COB_EC_I_O,             [8] = COB_EC_I_O,                  [9] = COB_EC_I_O_IMP};
  cob_global *global = cob_get_global_ptr();
  global->cob_error_file = file;
  if (status < 10) global->cob_exception_code = 0;
  else cob_set_exception(exceptions[status / 10]);
  file->file_status[0] = '0' + status / 10;
  file->file_status[1] = '0' + status % 10;
  if (field) memcpy(field->data, file->file_status, 2);
}
