# `make install`, `make uninstall` and `make deb`. They honour PREFIX and DESTDIR.

PREFIX ?= /usr/local
ROOT    = $(DESTDIR)$(PREFIX)
MANUAL := $(BUILD)/tacsim.1

# Folders that hold nothing but ours, and single files, below ROOT.
OWN_FOLDERS := include/tacsim libexec/tacsim share/doc/tacsim
OWN_FILES   := bin/tacsim lib/libtacsim.a lib/pkgconfig/tacsim.pc share/man/man1/tacsim.1

.PHONY: install uninstall deb

$(MANUAL): packaging/tacsim.1.in packaging/manual $(PROGRAM)
	packaging/manual $(PROGRAM) $< >$@

install: all $(MANUAL)
	install -D -m 755 $(PROGRAM) '$(ROOT)/bin/tacsim'
	install -D -m 644 -t '$(ROOT)/lib' $(LIBRARY)
	install -D -m 644 -t '$(ROOT)/include/tacsim' include/tacsim/*
	install -D -m 644 -t '$(ROOT)/share/man/man1' $(MANUAL)
	install -D -m 644 -t '$(ROOT)/share/doc/tacsim' README.md CHANGELOG.md
	cp -R --no-preserve=mode docs examples '$(ROOT)/share/doc/tacsim/'
	for built in $(SYSTEMC_PROGRAM); do [ ! -e $$built ] || install -D -m 755 -t '$(ROOT)/libexec/tacsim' $$built; done
	install -d '$(ROOT)/lib/pkgconfig'
	sed 's/@VERSION@/$(VERSION)/; s/@PACKAGES@/$(PACKAGES)/' packaging/tacsim.pc.in >'$(ROOT)/lib/pkgconfig/tacsim.pc'

uninstall:
	$(RM) $(foreach file,$(OWN_FILES),'$(ROOT)/$(file)')
	$(RM) -r $(foreach folder,$(OWN_FOLDERS),'$(ROOT)/$(folder)')

deb: all $(MANUAL)
	$(RM) -r $(BUILD)/deb
	umask 022 && $(MAKE) install PREFIX=/usr DESTDIR=$(BUILD)/deb
	packaging/deb $(BUILD)/deb $(VERSION) $(BUILD)

UNSANITIZED_TESTS += test-install
test-install: $(MANUAL)
