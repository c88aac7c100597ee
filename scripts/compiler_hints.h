/* What the C compiler cannot see about the code that mypyc writes. It is read before that code.

   mypyc checks for an exception after nearly every call. Unless it is told that the check changes
   nothing and that exceptions are rare, the compiler saves and reloads everything around it. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

__attribute__((pure, cold)) PyObject *PyErr_Occurred(void);
__attribute__((cold)) void PyErr_SetNone(PyObject *type);
__attribute__((cold)) void PyErr_SetString(PyObject *type, const char *message);

#define RARE __attribute__((cold, noinline))
RARE void CPy_AddTraceback(const char *, const char *, int, PyObject *);
RARE void CPy_AttributeError(const char *, const char *, const char *, const char *, int, PyObject *);
RARE void CPy_TypeError(const char *, PyObject *);
RARE void CPy_TypeErrorTraceback(const char *, const char *, int, PyObject *, const char *, PyObject *);

/* An object in use has a reference, and dropping one seldom frees it. Knowing both, the compiler
   cancels many pairs of counts, and keeps the calls that free objects out of the way.
   Python 3.12 and debug builds count in other ways, so they keep their own macros. */
#if PY_VERSION_HEX < 0x030C0000 && !defined(Py_REF_DEBUG)
static inline void take_reference(PyObject *object) {
    if (Py_REFCNT(object) < 1) __builtin_unreachable();
    Py_INCREF(object);
}
static inline void drop_reference(PyObject *object) {
    if (__builtin_expect(--object->ob_refcnt == 0, 0)) _Py_Dealloc(object);
}
#undef Py_INCREF
#undef Py_DECREF
#define Py_INCREF(object) take_reference((PyObject *)(object))
#define Py_DECREF(object) drop_reference((PyObject *)(object))
#endif

/* The setter that tighten_c.py gives to a `Final` attribute. */
static inline int replace_attribute(PyObject *self, PyObject *value, void *offset) {
    PyObject **field = (PyObject **)((char *)self + (size_t)offset);
    if (value == NULL || *field == NULL || Py_TYPE(value) != Py_TYPE(*field)) {
        PyErr_SetString(PyExc_TypeError, "The new value must be of the same class as the old.");
        return -1;
    }
    Py_SETREF(*field, Py_NewRef(value));
    return 0;
}
