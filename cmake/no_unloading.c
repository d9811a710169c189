/* For AddressSanitizer builds only. Once Mesa's driver is unloaded, what its globals point to looks leaked.
 */
int dlclose(void* library) {
  (void)library;
  return 0;
}
