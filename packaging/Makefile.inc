EXTRA_DIST += packaging/bundle.sh packaging/bundle-launcher.sh
bundle_name = $(PACKAGE)-$(VERSION)-bundle-$(host_cpu)
CLEANFILES += $(bundle_name).tar.gz
PHONY += bundle

bundle: all
	rm -rf bundle-tree
	$(MAKE) $(AM_MAKEFLAGS) -s install DESTDIR='$(abs_builddir)/bundle-tree' bindir=/bin libdir=/lib includedir=/include datarootdir=/share
	$(SHELL) $(srcdir)/packaging/bundle.sh bundle-tree $(bundle_name)
	rm -rf bundle-tree
