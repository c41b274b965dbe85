/** Fails if a class on the class path has lost a public method, inherited or not, that it had in an earlier jar. */
void main(String[] arguments) throws Exception {
    Path earlier = Path.of(arguments[0]);
    List<String> lost = new ArrayList<>();
    try (JarFile jar = new JarFile(earlier.toFile());
            URLClassLoader loader = new URLClassLoader(new URL[] {earlier.toUri().toURL()}, null)) {
        for (JarEntry entry : Collections.list(jar.entries())) {
            String file = entry.getName();
            if (file.matches("dev/ladder/(?!internal/)[\\w/$]+\\.class") && ClassLoader.getSystemResource(file) != null) {
                String name = file.replace(".class", "").replace('/', '.');
                Set<String> methods = methods(Class.forName(name, false, loader));
                methods.removeAll(methods(Class.forName(name, false, ClassLoader.getSystemClassLoader())));
                methods.forEach(method -> lost.add(name + "." + method));
            }
        }
    }
    if (!lost.isEmpty()) {
        throw new IllegalStateException("These methods are gone: " + lost);
    }
}

Set<String> methods(Class<?> type) {
    return Stream.of(type.getMethods())
            .filter(method -> Modifier.isPublic(type.getModifiers()) && !method.isSynthetic())
            .map(method -> method.getName()
                    + MethodType.methodType(method.getReturnType(), method.getParameterTypes()).toMethodDescriptorString())
            .collect(Collectors.toCollection(TreeSet::new));
}
