// Prints what Hitgrid.cs declares, for header_test.py.
using System;
using System.Reflection;
using System.Runtime.InteropServices;

static class Layout {
    static void Main() {
        foreach (Type type in typeof(Hitgrid.Native).Assembly.GetTypes()) {
            if (type.IsEnum) {
                foreach (string name in Enum.GetNames(type))
                    Console.WriteLine($"constant {name} {Convert.ToInt64(Enum.Parse(type, name))}");
            } else if (type.Name.StartsWith("hitgrid_", StringComparison.Ordinal)) {
                string name = type.Name.Substring(8);
                Console.WriteLine($"struct {name} {Marshal.SizeOf(type)}");
                foreach (FieldInfo field in type.GetFields()) {
                    int size = field.GetCustomAttribute<MarshalAsAttribute>()?.SizeConst ?? Marshal.SizeOf(field.FieldType);
                    Console.WriteLine($"field {name} {field.Name} {Marshal.OffsetOf(type, field.Name)} {size}");
                }
            }
        }
        foreach (FieldInfo field in typeof(Hitgrid.Native).GetFields())
            Console.WriteLine($"constant {field.Name} {field.GetRawConstantValue()}");
        foreach (MethodInfo method in typeof(Hitgrid.Native).GetMethods()) {
            if (method.Attributes.HasFlag(MethodAttributes.PinvokeImpl))
                Console.WriteLine($"function {method.Name} {method.GetParameters().Length}");
        }
    }
}
